import { render } from "preact";
import { App } from "./shell/App";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/data.css";

render(<App />, document.getElementById("app") ?? document.body);
