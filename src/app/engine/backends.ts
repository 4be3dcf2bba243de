/** Starts a TensorFlow.js back end inside the worker. Each one's code is fetched only when it is needed. */
import type { MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { setTensorHost } from '../../math/tensor-host';
import type { BackendName } from './backend-names';
import { trimBuffers, trimTextures } from './gpu-pools';

export interface Backend {
  readonly name: BackendName;
  /** Whether a GPU back end runs on an emulated device. */
  readonly software: boolean;
  /** The GPU's name, as far as the browser tells it. */
  readonly device?: string;
  isLost(): boolean;
  /** Gives the GPU back the memory that finished jobs have left. */
  trim?(): void;
}

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;

function rendererOf(gl: WebGLRenderingContext): string {
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

const isHardware = (gl: WebGLRenderingContext): boolean => !SOFTWARE_RENDERER.test(rendererOf(gl));

/** The best back end on a real GPU. An emulated one is many times slower than WASM, yet `tf.ready()` would pick it. */
export async function findGpu(): Promise<BackendName | undefined> {
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (adapter && !adapter.info?.isFallbackAdapter) return 'webgpu';
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  return gl && isHardware(gl) ? 'webgl' : undefined;
}

async function activate(name: BackendName): Promise<void> {
  const { backend, setBackend } = await import('./tensors');
  if (!(await setBackend(name))) throw new Error(`${name} did not start`);
  setTensorHost({
    start: async () => {},
    isGpu: () => true,
    device: () => (backend() as Partial<WebGPUBackend>).device,
  });
}

const STARTERS: Record<BackendName, (onLost: () => void) => Promise<Omit<Backend, 'name'>>> = {
  async wasm() {
    setTensorHost({ start: async () => (await import('../../browser/wasm')).useWasm(), isGpu: () => false });
    return { software: false, isLost: () => false };
  },

  async webgl(onLost) {
    const [{ backend, env }] = await Promise.all([import('./tensors'), import('@tensorflow/tfjs-backend-webgl')]);
    // Or every change in the number of expiries or starts would compile new shaders.
    env().set('WEBGL_USE_SHAPES_UNIFORMS', true);
    await activate('webgl');
    // Half floats would cost whole vol points.
    if (!env().getBool('WEBGL_RENDER_FLOAT32_ENABLED')) throw new Error('WebGL has no 32-bit floats');
    const webgl = backend() as MathBackendWebGL;
    const { gl } = webgl.getGPGPUContext();
    gl.canvas.addEventListener('webglcontextlost', onLost);
    return {
      software: !isHardware(gl),
      device: rendererOf(gl),
      isLost: () => gl.isContextLost(),
      trim: () => trimTextures(webgl),
    };
  },

  async webgpu(onLost) {
    const [{ backend }] = await Promise.all([import('./tensors'), import('@tensorflow/tfjs-backend-webgpu')]);
    await activate('webgpu');
    const webgpu = backend() as WebGPUBackend;
    const { device } = webgpu;
    // Reading from a lost device fails, so it cannot give a wrong result in the meantime.
    void device.lost.then(onLost);
    // After an error, such as want of memory, the device lives on and its reads give zeros.
    let hasFailed = false;
    device.addEventListener('uncapturederror', () => {
      hasFailed = true;
      onLost();
    });
    const { isFallbackAdapter = false, vendor = '', architecture = '' } = device.adapterInfo ?? {};
    return {
      software: isFallbackAdapter,
      device: `${vendor} ${architecture}`.trim(),
      isLost: () => hasFailed,
      trim: () => trimBuffers(webgpu),
    };
  },
};

export async function startBackend(name: BackendName, onLost: () => void): Promise<Backend> {
  return { name, ...(await STARTERS[name](onLost)) };
}
