export const CLASSROOM = '#classroom';
