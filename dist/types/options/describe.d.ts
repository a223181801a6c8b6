import { type OptionMeta, type Place, type Settings } from './schema.js';
/** An option as flags, inputs and the docs see it. */
export interface OptionInfo extends OptionMeta {
    key: keyof Settings;
    /** The key in kebab case. */
    name: string;
    kind: 'switch' | 'number' | 'text' | 'list' | 'map' | 'switch-or-text';
    choices?: string[];
    fallback: unknown;
}
export declare function kebab(key: string): string;
export declare const OPTIONS: OptionInfo[];
export declare function optionsIn(place: Place): OptionInfo[];
/** An option's value from the text of a flag or an input. What does not convert is left for the schema to refuse. */
export declare function fromText(option: OptionInfo, text: string): unknown;
