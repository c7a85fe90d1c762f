import './cell-bars.css';

export { Scoreboard } from './scoreboard.tsx';
export { StatePicker } from './state-picker.tsx';
