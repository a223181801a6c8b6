/** Whose API a model is asked over. A self-hosted server speaks one of these too. */
export type Vendor = 'anthropic' | 'openai' | 'google';
