import { imageMeta } from 'image-meta';
import type { Image } from '../models/model.js';
import { readWorkspaceFile } from './workspace-file.js';

const MOST_IMAGES = 4;
/** In base64 this stays under the 5 MB that every vendor takes. */
const MAX_BYTES = 3_500_000;
/** Anthropic refuses the whole request for one image with a longer side. */
const MAX_SIDE = 8_000;
const MEDIA_TYPES: Record<string, Image['mediaType']> = {
  png: 'image/png',
  jpg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
};

/** An image that the agent made: its content for the judge, or why that is left out. */
export type MadeImage = { name: string } & ({ content: Omit<Image, 'label'> } | { leftOut: string });

/** Undefined for a file that only has an image's name. */
async function readImage(workspace: string, name: string): Promise<MadeImage | undefined> {
  try {
    const { bytes, whole } = await readWorkspaceFile(workspace, name, MAX_BYTES);
    const { type = '', width = 0, height = 0 } = imageMeta(bytes);
    const mediaType = MEDIA_TYPES[type];
    if (!mediaType) return { name, leftOut: `its format is ${type}` };
    if (!whole) return { name, leftOut: `it is over ${MAX_BYTES / 1e6} MB` };
    if (Math.max(width, height) > MAX_SIDE) {
      return { name, leftOut: `it is ${width} by ${height} px, and a side may have ${MAX_SIDE}` };
    }
    return width && height ? { name, content: { mediaType, base64: bytes.toString('base64') } } : undefined;
  } catch {
    return undefined;
  }
}

/** The images among these files, in order. One that is left out takes no other's place. */
export async function readImages(workspace: string, paths: string[]): Promise<MadeImage[]> {
  const images: MadeImage[] = [];
  let room = MOST_IMAGES;
  for (const name of paths.filter((path) => /\.(png|jpe?g|gif|webp)$/i.test(path))) {
    const image = room ? await readImage(workspace, name) : { name, leftOut: `only ${MOST_IMAGES} images are sent` };
    if (image) images.push(image);
    if (image && 'content' in image) room--;
  }
  return images;
}
