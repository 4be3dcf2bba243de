/** Reads History's files in a worker. It is fetched with the first of them. */
import { type Day, readDays } from '../../timeline/days';
import { checkSize } from '../../quotes/limits';
import { mappingFor, type Mappings } from '../import/mappings';
import { onOtherDay, originOf } from '../import/origin';
import type { Origin } from '../workspace/workspace';

/** A file, with the user's corrections and the day that they were made for, if there are any. */
export type HistoryFile = Pick<Origin, 'file'> & Partial<Pick<Origin, 'options' | 'day'>>;

/** Without options, the columns are read as the user last set them for this header. */
export async function readHistory(
  { file, options: given, day }: HistoryFile,
  mappings: Mappings,
): Promise<(Day & { origin?: Origin })[]> {
  const [{ openTables }, { loadSheet }, { findTables }] = await Promise.all([
    import('../../quotes/read'),
    import('../../quotes/table/sheet'),
    import('../../quotes/table/tables'),
  ]);
  const origins = new Map<string | undefined, Origin>();
  const days = await readDays(file.name, async () => {
    checkSize(file.size);
    const sheet = await loadSheet(new Uint8Array(await file.arrayBuffer()));
    const options = given ?? { columns: mappingFor(mappings, findTables(sheet.rows, {}).main.headings) };
    const tables = findTables(sheet.rows, options);
    const usual = openTables(sheet, tables, onOtherDay(options, options.date));
    const readDay = (date: string | undefined) => {
      const isCorrected = given && (usual.days.length < 2 || date === day);
      const own = isCorrected ? options : onOtherDay(options, date);
      const reading = (isCorrected ? openTables(sheet, tables, own) : usual).readDay(own.date || date);
      origins.set(reading.day, originOf(file, own, reading));
      return reading;
    };
    return { days: usual.days, readDay };
  });
  return days.map((read) => ({ ...read, origin: origins.get(read.date) }));
}
