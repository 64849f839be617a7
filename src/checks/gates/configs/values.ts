import { cached } from '../../../collections.js';
import { Document, type Positions, pointer } from '../../../parse/document.js';
import type { Source } from '../../../parse/source.js';

/** Collects values under names of several words. A name may be given more than once, so each holds a list. */
export class Values {
  private readonly lists = new Map<string, unknown[]>();
  private readonly positions: Positions = new Map();

  add(name: string, value: unknown, offset: number, length: number): void {
    const list = cached(this.lists, name, (): unknown[] => []);
    this.positions.set(pointer([name, list.push(value) - 1]), { value: { offset, length } });
  }

  document(source: Source): Document {
    return new Document(source, Object.fromEntries(this.lists), () => this.positions);
  }
}
