import * as z from 'zod/mini';

const number = z.number();
const backbone = { beta0: number, beta1: number, beta2: number, tau1: number, tau2: number };

/** The form of a curve in JSON. `checkCurve` tests its values. */
export const curveSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('flat'), level: number }),
  z.object({ kind: z.literal('piecewise'), times: z.array(number), levels: z.array(number) }),
  z.object({ kind: z.literal('parametric'), ...backbone }),
  z.object({ kind: z.literal('adjusted'), ...backbone, times: z.array(number), factors: z.array(number) }),
]);

/** The same with no other field. A caller who sets one of another kind of curve would else see no effect. */
export const strictCurveSchema = z.discriminatedUnion(
  'kind',
  curveSchema.def.options.map(({ shape }) => z.strictObject(shape)) as unknown as typeof curveSchema.def.options,
  'expected a curve whose kind is flat, piecewise, parametric or adjusted',
);
