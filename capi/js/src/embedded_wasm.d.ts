/** whom.wasm in base64. The `build` script generates the module. */
declare const base64: string;
export default base64;
