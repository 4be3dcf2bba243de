export { makeShownMarket as makeBoard, type ShownMarket as Board } from './shown-market';
