/** A case of more than one prompt: scripted turns, or a simulated user. */
export interface Conversation {
  kind: 'scripted' | 'simulated';
}
