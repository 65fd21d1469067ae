/** Runs inside the sandbox. Whatever it hands to the host is checked there, since a strategy can tamper with it. */
export const HARNESS = `(exports, host, { variables, params, statistics }) => {
  if (typeof exports.discover !== 'function') throw new TypeError('The export "discover" must be a function.');
  const stats = {};
  for (const name of statistics) stats[name] = host[name];
  const lab = {
    variables,
    get rowsLeft() { return host.rowsLeft(); },
    observe: host.observe,
    intervene: host.intervene,
    random: Math.random,
    normals: host.normals,
    stats,
  };
  return exports.discover(lab, params);
}`;
