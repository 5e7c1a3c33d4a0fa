/** With this the supervisor asks to be started again, after an upgrade or `docent restart`. */
export const RESTART_EXIT_CODE = 75;
