// The tables that report.py wrote, as lists of records.
function records(columns = {}) {
  const names = Object.keys(columns);
  return (columns[names[0]] ?? []).map((_, at) => {
    const record = {};
    for (const name of names) record[name] = columns[name][at];
    return record;
  });
}

const sum = values => values.reduce((total, value) => total + value, 0);
const folded = text => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

const sellers = records(data.sellers).map((seller, at) => Object.assign(seller, {
  at, changes: [], repeats: [], complaints: seller.comments ? seller.complaining / seller.comments : null,
  details: { profiles: [], themes: [], kinds: [], stretches: [], history: [], comments: [] },
}));
const ranked = sellers.filter(seller => seller.evidence);
const byName = new Map(sellers.map(seller => [seller.name, seller]));
const dimensions = new Map(records(data.dimensions).map(dimension => [dimension.name, dimension]));
const heat = data.heat.map(({ name, cells }) => ({ name, cells: records(cells) }));
const themes = records(data.themes);
// A kind of opinion is one theme on one dimension.
const kinds = records(data.kinds).map(({ number, dimension }) => ({ theme: themes[number], dimension }));
const changes = records(data.changes).map((change, at) => ({ ...change, at }));
for (const change of changes) sellers[change.seller].changes.push(change);
for (const repeat of records(data.repeats)) sellers[repeat.seller]?.repeats.push(repeat);

const market = {
  trust: sum(ranked.map(seller => seller.trust)) / ranked.length,
  comments: sum(sellers.map(seller => seller.comments)),
  complaining: sum(sellers.map(seller => seller.complaining)),
  stretches: records(data.stretches),
  history: records(data.history),
};
const SURE = (1 + data.level) / 2;
const POINT = 10 ** (1 - data.digits); // One, unless the user's own score has another scale.
const OVERALL = "overall";

function matching(list, typed) {
  const wanted = folded(typed.trim());
  return wanted ? list.filter(seller => (seller.folded ??= folded(seller.name)).includes(wanted)) : list;
}

const packs = new Map();

async function unpack(number) {
  const text = atob($(`pack-${number}`).textContent), bytes = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  const tables = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
  for (const [name, columns] of Object.entries(tables)) {
    for (const record of records(columns)) sellers[record.seller].details[name].push(record);
  }
}

async function detailsOf(seller) {
  if (!packs.has(seller.pack)) packs.set(seller.pack, unpack(seller.pack));
  await packs.get(seller.pack);
  return seller.details;
}

// The probability that one Beta(a, b) score exceeds another. Any pair may be asked for, so it cannot be worked out
// beforehand. It is summed over log odds, where even a flawless seller's density is smooth.
function probabilityBetter(one, other) {
  const grid = [one, other].flatMap(({ a, b }) => {
    const spread = Math.sqrt(1 / a + 1 / b + 1 / a ** 2 + 1 / b ** 2);
    return Array.from({ length: 1201 }, (_, step) => Math.log(a / b) + spread * (step - 600) / 50);
  }).sort((x, y) => x - y);
  const softplus = z => Math.max(z, 0) + Math.log1p(Math.exp(-Math.abs(z)));
  const [first, second] = [one, other].map(({ a, b }) => {
    const logDensity = z => -a * softplus(-z) - b * softplus(z), peak = logDensity(Math.log(a / b));
    const mass = grid.slice(1).map((z, at) => (z - grid[at]) * Math.exp(logDensity((z + grid[at]) / 2) - peak));
    const total = sum(mass);
    return mass.map(part => part / total);
  });
  let below = 0;
  return sum(first.map((mass, at) => mass * ((below += second[at]) - second[at] / 2)));
}
