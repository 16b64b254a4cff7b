#!/usr/bin/env node
import { enableCompileCache } from 'node:module';

// It serves only the modules that load after it. Threads find it through the variable.
const { directory } = enableCompileCache();
if (directory) process.env.NODE_COMPILE_CACHE = directory;
await import('./program.ts');
