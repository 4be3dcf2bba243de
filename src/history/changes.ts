export type { Changes, MarkedDay } from '../timeline/changes';
