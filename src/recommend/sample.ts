import { Random } from '../core/random.ts';
import { sampleOrders } from './shop/sample.ts';

const VIEWERS = 900;

/** Each genre's titles are every pairing of its first and second words. */
const GENRES: [first: string, second: string][] = [
  ['Star,Orbit,Nebula,Android,Quantum,Galaxy', 'Patrol,Colony,Uprising,Protocol,Armada,Signal'],
  [
    'Kisses in,Summer in,A Wedding in,Letters from,Dancing in,Moonlight over',
    'Paris,Lisbon,Venice,Kyoto,Vienna,Havana',
  ],
  [
    'The Haunted,The Cursed,The Bleeding,The Whispering,The Rotting,The Screaming',
    'Cellar,Doll,Chapel,Marsh,Attic,Asylum',
  ],
  [
    'Showdown at,Outlaws of,The Sheriff of,Stagecoach to,Gunsmoke over,Riders of',
    'Dry Gulch,Red Mesa,Coyote Pass,Iron Creek,Dust Ridge,Cactus Flat',
  ],
  [
    'The Little,The Brave,The Sleepy,The Giggling,The Flying,The Fuzzy',
    'Penguin,Teapot,Hedgehog,Tugboat,Panda,Caterpillar',
  ],
  [
    'Murder at,Last Alibi at,The Body at,Blackmail at,Stakeout at,A Witness at',
    'Pier Nine,the Opera,the Casino,Midnight,the Embassy,the Docks',
  ],
  [
    'The Secret Life of,A Year among,Saving the,Tracking the,The Science of,In Search of',
    'Whales,Glaciers,Bees,Volcanoes,Wolves,Coral Reefs',
  ],
];

const GENRE_NAMES = ['Science fiction', 'Romance', 'Horror', 'Western', 'Family', 'Crime', 'Documentary'];

/** Synthetic ratings of invented films, and their titles and genres, as two CSV files. Tastes follow genre. */
function sampleFilms(): File[] {
  const random = new Random(1, 'sample');
  const films = GENRES.flatMap(([firsts, seconds], genre) =>
    firsts.split(',').flatMap((first) =>
      seconds.split(',').map((second) => ({
        title: `${first} ${second}`,
        genre,
        secondGenre: random.below(GENRES.length),
        quality: 0.35 * random.normal(),
        fame: 0.1 * Math.exp(0.8 * random.normal()),
      })),
    ),
  );
  const ratings = ['viewer,film,rating'];
  for (let viewer = 1; viewer <= VIEWERS; viewer++) {
    const taste = GENRES.map(() => random.normal());
    const generosity = 0.35 * random.normal();
    const appetite = Math.exp(0.4 * random.normal());
    films.forEach(({ genre, secondGenre, quality, fame }, film) => {
      const liking = 0.65 * taste[genre]! + 0.25 * taste[secondGenre]!;
      if (random.uniform() > fame * appetite * Math.exp(0.6 * liking + quality)) return;
      const stars = Math.round(3.2 + generosity + quality + liking + 0.55 * random.normal());
      ratings.push(`${viewer},${film + 1},${Math.min(5, Math.max(1, stars))}`);
    });
  }
  const titles = [
    'film,title,genres',
    ...films.map(
      ({ title, genre, secondGenre }, film) =>
        `${film + 1},${title},${[...new Set([genre, secondGenre])].map((at) => GENRE_NAMES[at]).join('|')}`,
    ),
  ];
  return [
    new File([ratings.join('\n')], 'synthetic-film-ratings.csv'),
    new File([titles.join('\n')], 'synthetic-film-titles.csv'),
  ];
}

export const sampleFiles = (kind: 'ratings' | 'orders' = 'ratings') =>
  kind === 'orders' ? [sampleOrders()] : sampleFilms();
