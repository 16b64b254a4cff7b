import { Random } from '../core/random.ts';

const POSTS = 720;
const AUTHORS_PER_TOPIC = 20;
const FIRST_DAY = Date.UTC(2024, 2, 4);
const DAYS = 28;

const list = (text: string) => text.split('|');

/** Talk in an imaginary town. Each topic has things, what goes wrong and right with them, and a day on which it flares up. */
const TOPICS = [
  {
    account: 'ElmfordBuses',
    tag: '#elmfordbus',
    peak: 5,
    gloom: 0.62,
    things: list('the 14 bus|the night bus|the new bus timetable|my bus to the station|the bus driver'),
    bad: list(
      'was late again and I missed my train|never came to the stop|was cancelled with no warning|was so crowded that it skipped our stop',
    ),
    good: list(
      'was right on time at my stop|got me to the station early|now runs every ten minutes|waited for me at the stop',
    ),
    plain: list('takes a new route from Monday|leaves from stop C this week'),
  },
  {
    account: 'ElmfordCycling',
    tag: '#bikelanes',
    peak: 11,
    gloom: 0.4,
    things: list(
      'the bike lane on Mill Road|the river cycle path|the new bike lane|cycling to work|the bike rack by the bridge',
    ),
    bad: list(
      'is blocked by parked vans|is full of potholes and glass|feels dangerous at the junction|nearly got my bike hit by a van',
    ),
    good: list(
      'feels safe enough for my kids to ride|cut my ride to ten minutes|is smooth and wide|is the best ride in town',
    ),
    plain: list('is being counted by sensors|goes to a council vote on Thursday'),
  },
  {
    account: 'ElmfordWaste',
    tag: '#binday',
    peak: 16,
    gloom: 0.7,
    things: list('our recycling bin|the rubbish collection|the food waste bin|the bin lorry|the recycling centre'),
    bad: list(
      'was missed for the third week|left rubbish all over the street|is overflowing and smells awful|is attracting rats',
    ),
    good: list(
      'was sorted out the same morning|left the street clean and tidy|is much easier with the new calendar|has a really helpful crew',
    ),
    plain: list('moves to Wednesday after the holiday|takes glass and cans from April'),
  },
  {
    account: 'ElmfordLibrary',
    tag: '#elmfordreads',
    peak: 8,
    gloom: 0.18,
    things: list('the library|story time at the library|the book club|the library reading room|the book fair'),
    bad: list(
      'closes far too early to borrow books|has lost half of its shelves|was too noisy to read in|has a six month wait for novels',
    ),
    good: list(
      'got my daughter hooked on books|is a lovely quiet place to read|found a rare novel for me|had a wonderful author talk',
    ),
    plain: list('opens at ten on Saturdays|is looking for volunteers to shelve books'),
  },
  {
    account: 'ElmfordFC',
    tag: '#upthelms',
    peak: 19,
    gloom: 0.38,
    things: list('the match|our striker|the second half of the match|our goalkeeper|the cup match'),
    bad: list(
      'threw away a two goal lead|was painful to watch from the stands|was ruined by that penalty|cost us the league',
    ),
    good: list(
      'gave us a stunning late goal|had the whole stadium singing|earned us a brilliant win|put us top of the league',
    ),
    plain: list('is on the radio at three|comes up in the league review tonight'),
  },
  {
    account: 'ElmfordMarket',
    tag: '#marketday',
    peak: 24,
    gloom: 0.25,
    things: list('the farmers market|the cheese stall|the bakery stall|the street food market|the coffee stall'),
    bad: list('charges silly prices for bread|had sold out by nine|served me cold stale food|had a horrible queue'),
    good: list(
      'has delicious fresh bread|is great value for local food|does the tastiest coffee and cake|has such friendly traders',
    ),
    plain: list('moves to the square next month|now takes cards at every stall'),
  },
];
const OPENINGS = list('||||Today|So|Oh,|Well,');
const CLOSINGS = {
  negative: list('|||So frustrating.|Not good enough!|Fed up :(|Sort it out.|Thanks a lot…'),
  neutral: list('||Details online.|Anyone know more?'),
  positive: list('|||Love it!|Thank you!|Well done all :)|Not bad at all.'),
};
const NAMES = [list('quiet|amber|early|river|north|mossy|sunny|brisk'), list('otter|finch|maple|heron|badger|willow')];

/** Synthetic posts by made-up accounts. Two thirds have a label, and one label in twelve is at random, as real ones are noisy. */
export function samplePosts(count = POSTS): File {
  const random = new Random(1, 'sample posts');
  const pick = <T>(items: readonly T[]) => items[random.below(items.length)]!;
  const member = (topic: number) => {
    const number = topic * AUTHORS_PER_TOPIC + Math.floor(AUTHORS_PER_TOPIC * random.uniform() ** 2.5);
    return `${NAMES[0]![number % 8]}_${NAMES[1]![Math.floor(number / 8) % 6]}${10 + Math.floor(number / 48)}`;
  };
  const rows = Array.from({ length: count }, () => {
    const home = Math.floor(TOPICS.length * random.uniform() ** 1.25);
    const topic = random.uniform() < 0.85 ? home : random.below(TOPICS.length);
    const { account, tag, peak, gloom, things, bad, good, plain } = TOPICS[topic]!;
    const mood = random.uniform() < 0.15 ? 'neutral' : random.uniform() < gloom ? 'negative' : 'positive';
    const day = random.uniform() < 0.3 ? peak + 1.5 * Math.abs(random.normal()) : DAYS * random.uniform();
    const addressee = pick(['', '', `@${account}`, `@${member(topic)}`, `@${member(topic)}`]);
    const sentence =
      `${pick(OPENINGS)} ${pick(things)} ${pick({ negative: bad, neutral: plain, positive: good }[mood])}.`.trim();
    const text = [
      addressee,
      sentence[0]!.toUpperCase() + sentence.slice(1),
      pick(CLOSINGS[mood]),
      random.uniform() < 0.3 ? tag : '',
    ]
      .filter(Boolean)
      .join(' ');
    const label = random.uniform() < 1 / 3 ? '' : random.uniform() < 1 / 12 ? pick(Object.keys(CLOSINGS)) : mood;
    return `${new Date(FIRST_DAY + 6e4 * Math.floor(1440 * Math.min(day, DAYS - 0.01))).toISOString()},${member(home)},${label},"${text}"`;
  });
  return new File([['time,author,label,text', ...rows.sort()].join('\n')], 'synthetic-town-posts.csv');
}
