/** For the text and the double-quoted attributes of HTML and XML, without the characters that XML forbids. */
export declare function escapeMarkup(text: string): string;
