import * as z from 'zod';
/** The keys that other tools give an assertion. */
export declare const foreignSchema: z.ZodObject<{
    description: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    check: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    assertion: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    criterion: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    name: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    type: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    pattern: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    phrase: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    value: z.ZodOptional<z.ZodUnknown>;
    path: z.ZodCatch<z.ZodOptional<z.ZodString>>;
    target: z.ZodCatch<z.ZodOptional<z.ZodString>>;
}, z.core.$strip>;
type Foreign = z.output<typeof foreignSchema> & {
    file?: string;
};
interface Translation {
    file?: string;
    contains?: string;
    matches?: string;
    ignore_case?: boolean;
    not: boolean;
}
export declare function foreignSentence({ description, check, assertion, criterion, name }: Foreign): string | undefined;
/** The same check in our own keys. A `type` makes an assertion mechanical only when it comes with an operand. */
export declare function translate({ type, pattern, phrase, value, ...place }: Foreign): Translation | undefined;
export {};
