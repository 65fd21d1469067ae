import { crc32, deflateSync } from 'node:zlib';

export type Colour = readonly [red: number, green: number, blue: number];

const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
const EIGHT_BIT_RGB = [8, 2, 0, 0, 0];

/** A white picture, kept as PNG's scanlines: each is a filter byte of 0, then its pixels. */
export class Canvas {
  private readonly lines: Buffer;
  private readonly stride: number;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.stride = 1 + 3 * width;
    this.lines = Buffer.alloc(height * this.stride, 255);
    for (let y = 0; y < height; y++) this.lines[y * this.stride] = 0;
  }

  /** Takes whole pixels, and leaves out those beyond the edges. */
  fill(left: number, top: number, width: number, height: number, colour: Colour, opacity = 1): void {
    for (let y = Math.max(top, 0); y < Math.min(top + height, this.height); y++) {
      for (let x = Math.max(left, 0); x < Math.min(left + width, this.width); x++) {
        for (let channel = 0; channel < 3; channel++) {
          const at = y * this.stride + 1 + 3 * x + channel;
          this.lines[at] = Math.round(opacity * colour[channel]! + (1 - opacity) * this.lines[at]!);
        }
      }
    }
  }

  outline(left: number, top: number, width: number, height: number, colour: Colour, opacity = 1): void {
    this.fill(left, top, width, 1, colour, opacity);
    this.fill(left, top + height - 1, width, 1, colour, opacity);
    this.fill(left, top + 1, 1, height - 2, colour, opacity);
    this.fill(left + width - 1, top + 1, 1, height - 2, colour, opacity);
  }

  png(): Buffer {
    return Buffer.concat([
      PNG_SIGNATURE,
      chunk('IHDR', Buffer.concat([word(this.width), word(this.height), Buffer.from(EIGHT_BIT_RGB)])),
      chunk('IDAT', deflateSync(this.lines)),
      chunk('IEND', Buffer.alloc(0)),
    ]);
  }
}

function chunk(type: string, data: Buffer): Buffer {
  const body = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([word(data.length), body, word(crc32(body))]);
}

function word(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
