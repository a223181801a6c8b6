import type { Settings } from '../../options/schema.js';
import type { Project } from '../../suites/case.js';
import type { SelectedCase } from '../selection.js';
import { type Entry } from './entry.js';
import type { Impact } from './impact.js';
/** Decides, one case at a time, in which modes it runs and with what on each arm. */
export declare class CaseSelector {
    /** Routing cases that would have run, and cannot since no catalog has the skill that they are about. */
    readonly heldOut: Entry[];
    private readonly settings;
    private readonly impact;
    private readonly catalogs;
    private readonly baseCatalogs;
    constructor(head: Project, settings: Settings, impact: Impact | undefined);
    select(entry: Entry): SelectedCase[];
    /** Whether the case runs whatever happened to its skill. A diff says nothing of a target, which was asked for by path. */
    private isDue;
    private routing;
    /** Undefined where the base has nothing to compare with: no such catalog, or one that lacks the case's skill. */
    private baseCatalogFor;
    private skillChanged;
    private behavior;
    private baseCanRun;
    /** A fault names paths, which differ after a move. */
    private hasSameFault;
    private describe;
}
