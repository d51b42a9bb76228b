// Usage: node require.cjs SPECIFIER…. Prints the specifiers for which require() and import() return the same exports.
async function hasSameExports(specifier) {
  const required = require(specifier);
  return Object.entries(await import(specifier)).every(([name, value]) => required[name] === value);
}

const specifiers = process.argv.slice(2);
Promise.all(specifiers.map(hasSameExports)).then((results) => {
  console.log(JSON.stringify(specifiers.filter((_, i) => results[i])));
});
