/// <reference types="@webgpu/types" />

/** AssemblyScript compiled by the plugin in vite.config.ts, as base64, for each kind of memory. */
declare module '*?assemblyscript' {
  export const sharedMemory: string;
  export const privateMemory: string;
}
