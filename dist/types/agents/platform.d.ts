export declare function isMusl(): boolean;
export declare function executable(name: string): string;
