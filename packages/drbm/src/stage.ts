export { pretrain } from './stages/pretrain.ts';
export { finetune } from './stages/finetune.ts';
