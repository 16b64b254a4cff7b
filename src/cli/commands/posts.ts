import type { Command } from 'commander';
import { posts } from '../../api/posts.ts';
import { action } from '../action.ts';
import { withPostFlags } from '../flags/posts.ts';
import { printPosts } from '../print-posts.ts';

export function definePosts(command: Command): void {
  withPostFlags(command).action(action(posts, printPosts));
}
