import { Random } from '../../core/random.ts';

const CUSTOMERS = 700;
const DAYS = 365;
const FIRST_DAY = Date.UTC(2025, 0, 1);
const COUNTRIES = ['Germany', 'Germany', 'Germany', 'France', 'France', 'Netherlands', 'Austria', 'Belgium'];

/** For each shelf: what is used up and bought again, and what is bought once, in pairs that go together. */
const SHELVES: Record<string, [refills: string, kit: string]> = {
  Coffee: [
    'Espresso beans,Filter roast,Decaf beans,Colombian beans,Ethiopian beans,Paper filters,Descaler,Oat milk',
    'Hand grinder,Grinder brush,Moka pot,Espresso cups,Pour-over dripper,Gooseneck kettle,Milk frother,Milk jug',
  ],
  Tea: [
    'Earl Grey,Sencha,Rooibos,Masala chai,Peppermint tea,Matcha,Jasmine pearls,Wildflower honey',
    'Cast-iron teapot,Tea cosy,Matcha whisk,Matcha bowl,Tea strainer,Tea caddy,Glass teapot,Teapot warmer',
  ],
  Baking: [
    'Bread flour,Rye flour,Dried yeast,Vanilla pods,Baking paper,Dark chocolate chips,Ground almonds,Cane sugar',
    'Proving basket,Bread lame,Rolling pin,Pastry mat,Piping bag,Nozzle set,Cake tin,Cooling rack',
  ],
  Cooking: [
    'Olive oil,Balsamic vinegar,Sea salt flakes,Black peppercorns,Smoked paprika,Risotto rice,Semolina,Dried porcini',
    "Chef's knife,Whetstone,Pasta machine,Drying rack,Pepper mill,Salt pig,Frying pan,Pan lid",
  ],
  Garden: [
    'Basil seeds,Tomato seeds,Potting compost,Plant food,Garden twine,Bird seed,Chilli seeds,Slug barrier',
    'Herb planter,Plant labels,Secateurs,Garden gloves,Watering can,Brass rose,Bird feeder,Feeder pole',
  ],
};
const GIFTS = 'Advent calendar,Mulled wine spices,Gift box,Gift ribbon,Stollen,Gingerbread cutters'.split(',');

/** A year of synthetic orders of an invented shop, with habits, pairs, a season, guests, postage and returns. */
export function sampleOrders(): File {
  const random = new Random(1, 'sample orders');
  let code = 1000;
  const product = (category: string, usualPrice: number) => (name: string) => ({
    cells: `P${++code},${name},${category}`,
    price: (Math.round(usualPrice * Math.exp(0.45 * random.normal())) - 0.05).toFixed(2),
  });
  type Product = ReturnType<ReturnType<typeof product>>;
  const shelves = Object.entries(SHELVES).map(([category, [refills, kit]]) => ({
    refills: refills.split(',').map(product(category, 8)),
    kit: kit.split(',').map(product(category, 22)),
  }));
  const gifts = GIFTS.map(product('Gifts', 10));
  const postage = { cells: 'SHIP,Postage,Delivery', price: '4.90' };
  const skewed = <Thing>(things: Thing[]) => things[Math.floor(things.length * random.uniform() ** 1.5)]!;

  const customers = Array.from({ length: CUSTOMERS }, (_, at) => {
    const shelf = skewed(shelves);
    const joins = Math.max(0, random.below(DAYS + 150) - 150);
    const favourites = [skewed(shelf.refills), skewed(shelf.refills), skewed(skewed(shelves).refills)];
    const pace = Math.exp(0.8 * random.normal()) / 50;
    return {
      id: `C${1001 + at}`,
      country: skewed(COUNTRIES),
      shelf,
      favourites,
      pace,
      joins,
      leaves: joins + random.below(2 * DAYS),
    };
  });

  const lines: [day: number, text: string][] = [];
  let order = 50_000;
  for (let day = 0; day < DAYS; day++) {
    const season = Math.max(0, 1 - Math.abs(day - 345) / 45);
    for (const { id, country, shelf, favourites, pace, joins, leaves } of customers) {
      const isFirst = day > 0 && day === joins;
      if (day < joins || day > leaves || (!isFirst && random.uniform() > pace * (1 + season))) continue;
      const basket = new Set<Product>(favourites.filter(() => random.uniform() < 0.55));
      const { kit, refills } = random.uniform() < 0.75 ? shelf : skewed(shelves);
      const piece = kit.indexOf(skewed(kit));
      basket.add(random.uniform() < 0.6 ? kit[piece]! : skewed(refills));
      if (basket.has(kit[piece]!) && random.uniform() < 0.5) basket.add(kit[piece ^ 1]!);
      if (random.uniform() < season) basket.add(skewed(gifts));
      if (basket.size < 3) basket.add(postage);
      const who = random.uniform() < 0.12 ? '' : id;
      const add = (number: string, when: number, { cells, price }: Product, quantity: number) => {
        const date = new Date(FIRST_DAY + when * 86_400_000).toISOString().slice(0, 10);
        if (when < DAYS) lines.push([when, [number, date, who, country, cells, quantity, price].join(',')]);
      };
      order++;
      for (const own of basket) add(`${order}`, day, own, favourites.includes(own) ? 1 + random.below(3) : 1);
      if (basket.has(kit[piece]!) && random.uniform() < 0.04)
        add(`C${order}`, day + 3 + random.below(9), kit[piece]!, -1);
    }
  }
  const header = 'order,date,customer,country,product,name,category,quantity,price';
  return new File(
    [[header, ...lines.sort((a, b) => a[0] - b[0]).map(([, text]) => text)].join('\n')],
    'synthetic-shop-orders.csv',
  );
}
