import { bluesky } from './bluesky.ts';
import { discord } from './discord.ts';
import { activityPub, mastodon } from './mastodon.ts';
import type { Fields, Platform, Post } from './platform.ts';
import { reddit } from './reddit.ts';
import { telegram } from './telegram.ts';
import { twitter } from './twitter.ts';
import { youTube, youTubeDownload } from './youtube.ts';

/** The first that knows a record reads it. */
export const PLATFORMS: Platform[] = [
  twitter,
  mastodon,
  activityPub,
  bluesky,
  reddit,
  telegram,
  discord,
  youTube,
  youTubeDownload,
];

export function postOf(record: Fields): Post | undefined {
  for (const platform of PLATFORMS) {
    const post = platform.post(record);
    if (post) return post;
  }
  return undefined;
}
