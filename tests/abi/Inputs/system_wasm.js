// Starts harness.c in node: node system_wasm.js PROGRAM
const fs = require("fs");

const print_bytes = (start, size) => fs.writeSync(1, new Uint8Array(program.memory.buffer, Number(start), size));
const code = new WebAssembly.Module(fs.readFileSync(process.argv[2]));
const program = new WebAssembly.Instance(code, {env: {print_bytes}}).exports;

for (;;) {
    try {
        program.run_tests();
        break;
    } catch (error) {
        if (!(error instanceof WebAssembly.RuntimeError))
            throw error;
    }
}
