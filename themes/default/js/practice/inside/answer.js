/**
 * Answers the page's calls, one at a time, with the methods that `module.serve` returns.
 * @param {unknown} _data @param {MessagePort} port
 * @param {{serve: (emit: import("../protocol.js").Emit, ...others: any[]) => Record<string, (argument: any) => unknown>}} module
 * @param {...unknown} others
 */
export function start(_data, port, module, ...others) {
  const post = port.postMessage.bind(port);
  const methods = module.serve((kind, text) => post({ kind, text }), ...others);
  methods.ping = () => true;
  let queue = Promise.resolve();
  port.onmessage = ({ data: { id, method, argument } }) => {
    queue = queue
      .then(async () => post({ id, value: await methods[method](argument) }))
      .catch((error) => post({ kind: "crashed", text: String(error?.message ?? error).slice(-300) }));
  };
}
