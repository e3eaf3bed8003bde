// This module starts Pyodide's interpreter without `loadPyodide`.
//
// That function also builds a bridge between Python's objects and JavaScript's, an event loop and a package manager,
// which import some 120 modules and take most of the start. We pass only strings, so CPython's C API is enough. It also
// hangs when the wasm fails, where this rejects.

/** @typedef {[path: string, bytes: Uint8Array]} File */
/** @typedef {Awaited<ReturnType<typeof boot>>} Python */

/**
 * Start Python, and return the means to write files to it and to call it.
 * @param {((settings: object) => Promise<any>) & { usedExports: string[] }} create From runtime/glue.py.
 * @param {Promise<WebAssembly.Module>} wasm
 * @param {File[] | Promise<File[]>} files The standard library, at least.
 */
export async function boot(create, wasm, files) {
  /** @type {any} */
  const emscripten = await new Promise((resolve, reject) => {
    /** @type {File[]} */
    let initial = [];
    create({
      API: { config: {}, runtimeEnv: {} },
      arguments: ["-S", "-X", "utf8"],
      stdin: () => null,
      print: console.error,
      printErr: console.error,
      /** @param {any} imports @param {Function} receive */
      instantiateWasm(imports, receive) {
        const error = Symbol("error");
        imports.env.Jsv_GetError_import = () => error;
        imports.env.JsvError_Check = (/** @type {unknown} */ value) => value === error;
        const instance = wasm.then((module) => WebAssembly.instantiate(module, imports));
        Promise.all([instance, wasm, files])
          .then(([instance, module, arrived]) => {
            initial = arrived;
            const linked = WebAssembly.Module.imports(module).map(({ name }) => name);
            // Linking each of the 274 OpenGL functions would compile a wrapper for it. A value marks it as linked.
            for (const name of linked) if (name.startsWith("emscripten_gl")) imports["GOT.func"][name].value = 0;
            const used = [...create.usedExports, ...linked].filter((name) => name in instance.exports);
            receive({ exports: Object.fromEntries(used.map((name) => [name, instance.exports[name]])) }, module);
          })
          .catch(reject);
        return {};
      },
      preRun: [
        (/** @type {any} */ { ENV, FS }) => {
          // Without PYTHONINSPECT, the interpreter finalises when `main` returns.
          Object.assign(ENV, { PYTHONHOME: "/", PYTHONPATH: "/lib/python3.14", PYTHONINSPECT: "1" });
          write(FS, initial);
        },
      ],
    }).then(resolve, reject);
  });

  /** @param {string} text @param {(pointer: number) => number} use */
  function withString(text, use) {
    const pointer = emscripten.stringToNewUTF8(text);
    const object = use(pointer);
    emscripten._free(pointer);
    return checked(object);
  }

  /** @param {number} object */
  function checked(object) {
    if (object) return object;
    emscripten._PyErr_Print();
    throw new Error("the interpreter failed");
  }

  return {
    heapBytes: () => /** @type {number} */ (emscripten.HEAPU8.length),

    /** @param {File[]} more */
    write: (more) => write(emscripten.FS, more),

    /**
     * Call a Python function from a string to a string.
     * @param {string} module @param {string} name @param {string} text
     * @returns {string}
     */
    call(module, name, text) {
      const owner = withString(module, emscripten._PyImport_ImportModule);
      const callable = withString(name, (pointer) => emscripten._PyObject_GetAttrString(owner, pointer));
      const argument = withString(text, emscripten._PyUnicode_FromString);
      const result = checked(emscripten._PyObject_CallOneArg(callable, argument));
      const reply = emscripten.UTF8ToString(checked(emscripten._PyUnicode_AsUTF8(result)));
      for (const object of [result, argument, callable, owner]) emscripten._Py_DecRef(object);
      return reply;
    },
  };
}

/** @param {any} FS @param {File[]} files */
function write(FS, files) {
  for (const folder of new Set(files.map(([path]) => path.slice(0, path.lastIndexOf("/"))))) FS.mkdirTree(folder);
  for (const [path, bytes] of files) FS.writeFile(path, bytes, { canOwn: true });
}
