/** Starts a TensorFlow.js back end inside the worker. Each one's code is fetched only when it is needed. */
import type { MathBackendWebGL } from '@tensorflow/tfjs-backend-webgl';
import type { WebGPUBackend } from '@tensorflow/tfjs-backend-webgpu';
import { setTensorHost } from '../../math/tensor-host';
import type { BackendName } from './backend-names';
import { trimBuffers, trimTextures } from './gpu-pools';

export interface Backend {
  /** Whether a GPU back end runs on an emulated device. */
  readonly software: boolean;
  /** The GPU's name, as far as the browser tells it. */
  readonly device?: string;
  /** Resolves once the GPU has done or given up all its work, with the reason if it cannot go on. */
  fault(): Promise<string | undefined>;
  /** Gives the GPU back the memory that finished jobs have left. */
  trim?(): void;
}

const SOFTWARE_RENDERER = /swiftshader|llvmpipe|softpipe|software|basic render/i;

function rendererOf(gl: WebGLRenderingContext): string {
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
}

const isHardware = (gl: WebGLRenderingContext): boolean => !SOFTWARE_RENDERER.test(rendererOf(gl));

/** The back ends that run on a real GPU. An emulated one is many times slower than WASM, yet `tf.ready()` would pick it. */
export async function findGpus(): Promise<BackendName[]> {
  const found: BackendName[] = [];
  const adapter = await navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' });
  if (adapter && !adapter.info?.isFallbackAdapter) found.push('webgpu');
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { failIfMajorPerformanceCaveat: true });
  if (gl && isHardware(gl)) found.push('webgl');
  return found;
}

const LOST = 'was lost';

async function activate(name: BackendName): Promise<void> {
  const { backend, setBackend } = await import('./tensors');
  if (!(await setBackend(name))) throw new Error(`${name} did not start`);
  setTensorHost({
    start: async () => {},
    isGpu: () => true,
    device: () => (backend() as Partial<WebGPUBackend>).device,
  });
}

/** `onFault` hears of a fault as it happens, since a job on a lost GPU may never end. */
export const BACKENDS: Record<BackendName, (onFault: (reason: string) => void) => Promise<Backend>> = {
  async wasm() {
    setTensorHost({ start: async () => (await import('../../browser/wasm')).useWasm(), isGpu: () => false });
    return { software: false, fault: async () => undefined };
  },

  async webgl(onFault) {
    const [{ backend, env }] = await Promise.all([import('./tensors'), import('@tensorflow/tfjs-backend-webgl')]);
    // Or every change in the number of expiries or starts would compile new shaders.
    env().set('WEBGL_USE_SHAPES_UNIFORMS', true);
    await activate('webgl');
    // Half floats would cost whole vol points.
    if (!env().getBool('WEBGL_RENDER_FLOAT32_ENABLED')) throw new Error('WebGL has no 32-bit floats');
    const webgl = backend() as MathBackendWebGL;
    const { gl } = webgl.getGPGPUContext();
    gl.canvas.addEventListener('webglcontextlost', () => onFault(LOST));
    return {
      software: !isHardware(gl),
      device: rendererOf(gl),
      fault: async () => (gl.isContextLost() ? LOST : undefined),
      trim: () => trimTextures(webgl),
    };
  },

  async webgpu(onFault) {
    const [{ backend }] = await Promise.all([import('./tensors'), import('@tensorflow/tfjs-backend-webgpu')]);
    await activate('webgpu');
    const webgpu = backend() as WebGPUBackend;
    const { device } = webgpu;
    let fault: string | undefined;
    void device.lost.then(() => onFault((fault ??= LOST)));
    // After an error the device lives on, but its reads give zeros.
    device.addEventListener('uncapturederror', ({ error }) => {
      const isFull = error instanceof GPUOutOfMemoryError;
      onFault((fault ??= isFull ? 'ran out of memory' : `refused a faulty command from smilefit (${error.message})`));
    });
    const { isFallbackAdapter = false, vendor = '', architecture = '' } = device.adapterInfo ?? {};
    return {
      software: isFallbackAdapter,
      device: `${vendor} ${architecture}`.trim(),
      fault: () =>
        device.queue.onSubmittedWorkDone().then(
          () => fault,
          () => LOST,
        ),
      trim: () => trimBuffers(webgpu),
    };
  },
};
