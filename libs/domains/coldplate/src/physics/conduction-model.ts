import type { ColdplateConfig } from '../config';
import type { Design } from '../design';
import { type Plate, solvePlate } from './conduction';
import { INLET_C, MATERIALS, METRES_A_MM, POWER_W } from './constants';
import { convectionOf, MENDED } from './convection';
import { coveredAreas, hotSpotOf } from './field';
import { footprintsOf, geometryOf } from './geometry';
import type { Analysis } from './model';

/** The resistance is that of the hottest point on the heated face. */
export function conductionModel(design: Design, config: ColdplateConfig): Analysis {
  const { conductivity } = MATERIALS[design.material];
  const geometry = geometryOf(design);
  const plate = plateOf(design, config);
  const { rows, columns, length, width, heat, cooling } = plate;
  const rises = solvePlate(plate);

  const throughBase = (geometry.base * rows * columns) / (conductivity * length * width);
  const celsius = rises.plate.map((rise, cell) => INLET_C + rise + heat[cell]! * throughBase);
  const field = { rows, columns, length, width, celsius };
  const peak = hotSpotOf(field).celsius;
  const hottest = celsius.indexOf(peak);

  const overWater = (cell: number) => rises.plate[cell]! - rises.water[cell % columns]!;
  const carriedAway = cooling.reduce((sum, conductance, cell) => sum + conductance * overWater(cell), 0);
  const convection = 1 / cooling.reduce((sum, conductance) => sum + conductance);
  return {
    resistance: (peak - INLET_C) / POWER_W,
    resistances: {
      base: (heat[hottest]! * throughBase) / POWER_W,
      spreading: overWater(hottest) / POWER_W - convection,
      convection,
      water: rises.water[hottest % columns]! / POWER_W,
    },
    convection: convectionOf(geometry, conductivity, MENDED),
    field: () => field,
    notes: { energy_w: { in: POWER_W, out: carriedAway } },
  };
}

/** Where the chip's heat enters the base, and how readily each cell gives it to the water. */
export function plateOf(design: Design, { grid: cells, chip_mm }: ColdplateConfig): Plate {
  const { conductivity } = MATERIALS[design.material];
  const geometry = geometryOf(design);
  const { length, width, wetted } = geometry;
  const { transferCoefficient, finEfficiency } = convectionOf(geometry, conductivity, MENDED);
  const grid = { rows: cells, columns: cells, length, width };

  const side = chip_mm * METRES_A_MM;
  const chip = { length: Math.min(side, length), width: Math.min(side, width) };
  const underChip = coveredAreas(grid, [
    { x: (length - chip.length) / 2, y: (width - chip.width) / 2, ...chip },
  ]);
  const underFins = coveredAreas(grid, footprintsOf(design));
  const finGain = (finEfficiency * geometry.finArea) / (geometry.fins * geometry.section);
  return {
    ...grid,
    sheetConductance: conductivity * geometry.base,
    heat: underChip.map((area) => (POWER_W * area) / (chip.length * chip.width)),
    cooling: coveredAreas(grid, [wetted]).map((wet, cell) => {
      // Pins that overlap, which is infeasible, cover a cell only once.
      const finned = Math.min(underFins[cell]!, wet);
      return transferCoefficient * (wet - finned + finGain * finned);
    }),
  };
}
