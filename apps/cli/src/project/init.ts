import { cpSync, existsSync, readdirSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot, UsageError } from '@heldout/platform';
import { cannotWrite, SKILL, writeSkill } from './skill';

/** npm leaves a `.gitignore` out of a package, so the template's has no dot. */
const RENAMED = { gitignore: '.gitignore' };

/** Copies the starter project and the skill, and overwrites nothing. Returns the names that it wrote. */
export function initProject(folder: string): string[] {
  const template = join(packageRoot(), 'examples', 'starter');
  const names = readdirSync(template).map((name) => (name === 'gitignore' ? RENAMED[name] : name));
  if (existsSync(folder) && !statSync(folder).isDirectory())
    throw new UsageError(`${folder} is a file. Name a folder.`);
  const taken = [...names, ...Object.keys(RENAMED)].filter((name) => existsSync(join(folder, name)));
  if (taken.length > 0) throw new UsageError(`${folder} already has ${taken.join(', ')}. Name a new folder.`);
  try {
    cpSync(template, folder, { recursive: true });
    for (const [from, to] of Object.entries(RENAMED)) renameSync(join(folder, from), join(folder, to));
  } catch (error) {
    throw cannotWrite(folder, error);
  }
  return writeSkill(folder) ? [...names, SKILL] : names;
}
