import * as tf from '@tensorflow/tfjs-core';
import { weightsLoader } from '../../network/loader';
import { Perceptron } from '../../network/perceptron';
import { fetchSiteFile } from './site-files';

/** Loads the site's small networks: the papers', the classifier and the barrier pricer. */
export const perceptronLoader = (siteUrl: string): ((id: string) => Promise<Perceptron>) =>
  weightsLoader(
    (file) => new Perceptron(file),
    (id) => fetchSiteFile(`methods/networks/${id}.json`, siteUrl),
    tf.ready,
  );
