// The report page's script, which is bundled into the page. It imports only types from outside this folder.
import { addCaseView } from './case-view.js';
import { element } from './dom.js';
import { exportControls } from './export.js';
import { filterControls } from './filters.js';
import { grid } from './grid.js';

document
  .getElementById('grid')
  ?.replaceChildren(element('div', { class: 'filters' }, filterControls(), exportControls()), ...grid());
addCaseView();
