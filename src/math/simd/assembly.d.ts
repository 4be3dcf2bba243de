/**
 * The kernels are AssemblyScript, which is TypeScript with WebAssembly's types and instructions. Its own declarations
 * would replace the standard library's, so those that the kernels use are declared here, for `tsc`.
 */
type i32 = number;
type f32 = number;
type f64 = number;
/** An address in the memory. */
type usize = number;
type v128 = { readonly lanes: unique symbol };

declare function load<T>(address: usize): T;
declare function store<T>(address: usize, value: T): void;

declare const v128: {
  load(address: usize, offset?: usize): v128;
  load32_splat(address: usize): v128;
  store(address: usize, value: v128, offset?: usize): void;
  any_true(a: v128): boolean;
  xor(a: v128, b: v128): v128;
  load64_zero(address: usize): v128;
  load64_lane(address: usize, into: v128, lane: i32): v128;
};
declare const f32x4: Record<'add' | 'sub' | 'mul' | 'div' | 'pmin' | 'pmax' | 'gt', (a: v128, b: v128) => v128> &
  Record<'sqrt' | 'abs' | 'floor', (a: v128) => v128> & {
    shuffle(a: v128, b: v128, ...lanes: i32[]): v128;
    extract_lane(a: v128, lane: i32): f32;
    splat(value: f32): v128;
  };
declare const i32x4: { shl(a: v128, bits: i32): v128; extract_lane(a: v128, lane: i32): i32 };

declare module '*?assembly' {
  const base64: string;
  export default base64;
}

declare module '*?wgsl' {
  const code: string;
  export default code;
}
