export { markDay } from '../timeline/mark-day';
