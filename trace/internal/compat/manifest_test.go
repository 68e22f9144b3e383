package compat_test

import "testing"

// Verifies: REQ-CONTRACTS
func TestPackageJSON(t *testing.T) {
	expectEdits(t, files{"package.json": `{
  "name": "@acme/tool", "version": "1.4.0", "description": "A tool", "main": "./index.js", "bin": "cli.js",
  "exports": {".": {"import": "./a.mjs", "require": "./a.cjs"}, "./extra": "./extra.js"},
  "scripts": {"test": "jest"}, "engines": {"node": ">=18"},
  "dependencies": {"left": "^2.1.0", "young": "~0.3.1"}, "peerDependencies": {"react": "^17 || ^18"}, "devDependencies": {"jest": "29.0.1"}
}`}, []edit{
		{"a description", "A tool", "The tool", ""},
		{"a tool for development", "29.0.1", "30.0.0", ""},
		{"a script", `"test": "jest"`, `"test": "jest -i"`, ""},
		{"a bin in its long form", `"cli.js"`, `{"tool": "./cli.js"}`, ""},
		{"a minor release", "1.4.0", "1.5.0", "compatible version-changed"},
		{"a minor move", "^2.1.0", "^2.4.0", "compatible version-changed"},
		{"a peer's next major beside the old", "^17 || ^18", "^17 || ^18 || ^19", "compatible version-changed"},
		{"a new subpath", `"./extra":`, `"./more": "./m.js", "./extra":`, "compatible entry-point-added"},
		{"a major release", "1.4.0", "2.0.0", "maybe major-version-changed"},
		{"below 1.0 the minor is the major", "~0.3.1", "~0.4.0", "maybe major-version-changed"},
		{"a peer's major goes", "^17 || ^18", "^18", "maybe major-version-changed | maybe peer-changed"},
		{"a peer's minor goes", "^17 || ^18", "^17.2 || ^18", "compatible version-changed | maybe peer-changed"},
		{"a runtime", ">=18", ">=20", "maybe platform-changed"},
		{"a subpath goes", `, "./extra": "./extra.js"`, "", "breaking entry-point-removed"},
		{"null hides a subpath", `"./extra.js"`, "null", "breaking entry-point-removed"},
		{"require goes", `, "require": "./a.cjs"`, "", "breaking entry-point-removed"},
		{"main goes", ` "main": "./index.js",`, "", "breaking entry-point-removed"},
		{"the bin takes the package's name", "@acme/tool", "@acme/kit", "breaking entry-point-removed | breaking package-renamed | compatible entry-point-added"},
		{"files become modules", `"main"`, `"type": "module", "main"`, "breaking module-type-changed"},
		{"the first condition wins", `"import": "./a.mjs", "require": "./a.cjs"`, `"require": "./a.cjs", "import": "./a.mjs"`, "unknown not-modelled"},
		{"a dependency from git", "^2.1.0", "github:acme/left", "unknown not-modelled"},
		{"a bundler's key", `"main"`, `"sideEffects": false, "main"`, "unknown not-modelled"},
	})
}

// Verifies: REQ-CONTRACTS
func TestPyProject(t *testing.T) {
	expectEdits(t, files{"pyproject.toml": `[project]
name = "My_Tool"
version = "1.0"
requires-python = ">=3.9"
dependencies = ["httpx[http2]>=1.2,<2", "tomli>=2; python_version < '3.11'"]
optional-dependencies = { yaml = ["pyyaml"] }
[project.scripts]
tool = "tool.cli:main"
[tool.ruff]
line-length = 100
[tool.poetry.dependencies]
rich = "^13"
`}, []edit{
		{"a name in its normal form", "My_Tool", "my-tool", ""},
		{"a linter", "= 100", "= 120", ""},
		{"a minor move", ">=1.2,<2", ">=1.5, <2", "compatible version-changed"},
		{"a new dependency", `["pyyaml"]`, `["pyyaml", "ruamel.yaml"]`, "compatible dependency-added"},
		{"a major move under another marker", "tomli>=2; python_version < '3.11'", "tomli>=3", "maybe major-version-changed"},
		{"a major move in a table", `"^13"`, `{ version = "^14" }`, "maybe major-version-changed"},
		{"a Python goes", ">=3.9", ">=3.10", "maybe platform-changed"},
		{"a script goes", "tool = \"tool.cli:main\"\n", "", "breaking entry-point-removed"},
		{"an extra goes", `yaml = ["pyyaml"]`, "", "breaking extra-removed"},
		{"what the backend packs", "[tool.ruff]", "[tool.setuptools]\npackages = []\n[tool.ruff]", "unknown not-modelled"},
		{"not TOML", "[tool.ruff]", "[tool.ruff", "unknown unreadable"},
	})
}

// Verifies: REQ-CONTRACTS
func TestCargo(t *testing.T) {
	expectEdits(t, files{"Cargo.toml": `[package]
name = "tool"
version = "0.3.1"
[[bin]]
name = "tool-cli"
[features]
default = ["std"]
std = []
[dependencies]
serde = "1.0.100"
[dev-dependencies]
insta = "1"
`}, []edit{
		{"a tool for development", `insta = "1"`, `insta = "2"`, ""},
		{"a patch in a table", `"1.0.100"`, `{ version = "1.0.200", features = ["derive"] }`, "compatible version-changed"},
		{"a new feature", "std = []", "std = []\nfast = []", "compatible feature-added"},
		{"below 1.0 the minor is the major", "0.3.1", "0.4.0", "maybe major-version-changed"},
		{"a feature goes", "std = []\n", "", "breaking feature-removed"},
		{"a default feature goes", `["std"]`, "[]", "breaking feature-changed"},
		{"a binary goes", "[[bin]]\nname = \"tool-cli\"\n", "", "breaking entry-point-removed"},
		{"a patch from elsewhere", "[features]", "[patch.crates-io]\nserde = { path = \"s\" }\n[features]", "unknown not-modelled"},
	})
}

// Verifies: REQ-CONTRACTS
func TestGoMod(t *testing.T) {
	expectEdits(t, files{"go.mod": "module example.invalid/m\ngo 1.22.1\nrequire example.invalid/a v0.3.0\nrequire example.invalid/b v1.0.0 // indirect\n"}, []edit{
		{"an indirect dependency", "v1.0.0", "v1.9.0", ""},
		{"a minor move", "v0.3.0", "v0.4.0", "compatible version-changed"},
		{"a patch of Go", "1.22.1", "1.22.5", "compatible platform-changed"},
		{"a release of Go", "1.22.1", "1.23", "maybe platform-changed"},
		{"a major move is another path", "invalid/a v0.3.0", "invalid/a/v2 v2.0.0", "maybe major-version-changed"},
		{"its own major", "invalid/m", "invalid/m/v2", "breaking package-renamed"},
		{"an unknown directive", "go 1.22.1", "go 1.22.1\nfuture x", "unknown unreadable"},
	})
}

// Verifies: REQ-CONTRACTS
func TestCargoFeatures(t *testing.T) {
	const optional = "[dependencies]\nserde = { version = \"1\", optional = true }\n[features]\n"
	const plain = "[dependencies]\nserde = \"1\"\n[features]\n"
	const hidden = optional + "json = [\"dep:serde\"]\n"
	const onUnix = "[target.'cfg(unix)'.build-dependencies]\ncc = { version = \"1\", optional = true }\n"
	expectEach(t, func(text string) files { return files{"Cargo.toml": text} }, []edit{
		{"dep: takes the implicit feature", optional, hidden, "breaking feature-removed | compatible feature-added"},
		{"on one target too", onUnix, onUnix + "[features]\nc = [\"dep:cc\"]",
			"breaking feature-removed | compatible feature-added"},
		{"the implicit feature is spelt out", optional, optional + `serde = ["dep:serde"]`, ""},
		{"a dependency is no longer optional", optional, plain,
			"breaking feature-removed | compatible optional-changed"},
		{"a dependency becomes optional", plain, optional, "compatible feature-added | maybe optional-changed"},
		{"an optional dependency goes", optional, "", "breaking feature-removed | compatible dependency-removed"},
		{"a hidden one goes", hidden, "[features]\njson = []", "compatible dependency-removed | maybe feature-changed"},
		{"a weak feature turns nothing on", optional + `a = ["serde/std"]`, optional + `a = ["serde?/std"]`,
			"breaking feature-changed"},
		{"a weak feature becomes strong", optional + `a = ["serde?/std"]`, optional + `a = ["serde/std"]`,
			"compatible feature-changed"},
		{"a library for C goes", "[lib]\ncrate-type = [\"cdylib\"]", "[lib]", "breaking files-changed"},
		{"a library for C comes", "[lib]", "[lib]\ncrate-type = [\"rlib\", \"cdylib\"]", "compatible files-changed"},
		{"a feature is enabled through another", plain + "default = [\"a\"]\na = []\nb = [\"a\"]",
			plain + "default = [\"b\"]\na = []\nb = [\"a\"]", "compatible feature-changed"},
	})
}

// Verifies: REQ-CONTRACTS
func TestAMoreSpecificExportTakesOver(t *testing.T) {
	expectEach(t, func(exports string) files { return files{"package.json": `{"exports": ` + exports + "}"} }, []edit{
		{"from a pattern", `{"./*": "./*.js"}`, `{"./*": "./*.js", "./a": "./b.js"}`, "maybe entry-point-moved"},
		{"from a later condition", `{"default": "./a.js"}`, `{"node": "./b.js", "default": "./a.js"}`,
			"compatible entry-point-added | maybe entry-point-moved"},
		{"import and require never meet", `{"require": "./a.js"}`, `{"import": "./b.js", "require": "./a.js"}`,
			"compatible entry-point-added"},
		{"null hid nothing", "null", `"./a.js"`, "maybe exports-changed"},
	})
}
