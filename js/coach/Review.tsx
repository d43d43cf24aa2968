import { Slider } from "../panels/History";

/** Beside the runway, or under it on a phone. */
export const Review = () => <Slider />;
