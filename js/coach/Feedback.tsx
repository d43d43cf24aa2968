/** A line of the prompt, for the coach's word on a second try. */
export const Feedback = () => null;
