import { type Endpoint, expose, proxy, transfer, wrap } from 'comlink';
import { Engine } from '../runtime/engine.ts';
import { type HelperStarter, webPlatform } from '../runtime/web-platform.ts';
import { Session } from './session.ts';

const startInPage = wrap<HelperStarter>(self as Endpoint);

expose(new Session(new Engine(webPlatform((port, onError) => startInPage(transfer(port, [port]), proxy(onError))))));
