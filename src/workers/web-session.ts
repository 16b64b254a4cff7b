import { type Endpoint, expose, proxy, transfer, wrap } from 'comlink';
import { Engine } from './engine.ts';
import { Session } from './session.ts';
import { type HelperStarter, webPlatform } from './web-platform.ts';

const startInPage = wrap<HelperStarter>(self as Endpoint);

expose(new Session(new Engine(webPlatform((port, onError) => startInPage(transfer(port, [port]), proxy(onError))))));
