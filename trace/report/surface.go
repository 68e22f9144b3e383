package report

// Surface is all of a code graph that joining it to other repositories' takes. Nodes are named by their IDs.
type Surface struct {
	Packages []SurfacePackage `json:"packages"`
	// Imports holds those that had no match in the repository.
	Imports []OutsideImport `json:"imports"`
}

// SurfacePackage is what one manifest offers and asks for.
type SurfacePackage struct {
	Node string `json:"node"`
	// Ecosystem is "go", "npm", "pypi" or "cargo".
	Ecosystem string `json:"ecosystem"`
	// Name is "" if the manifest gives none.
	Name     string `json:"name"`
	Manifest string `json:"manifest"`
	// Requires holds its dependencies that are no package of the repository.
	Requires []Requirement `json:"requires"`
	Modules  []Importable  `json:"modules"`
}

// Requirement is a dependency that a manifest declares.
type Requirement struct {
	Name string `json:"name"`
	// As is the name that the code imports it by, where the manifest renames it.
	As string `json:"as,omitempty"`
}

// Importable is a file or a Go package, under the name that other code imports it by.
type Importable struct {
	Name       string     `json:"name"`
	Node       string     `json:"node"`
	Confidence Confidence `json:"confidence"`
}

// OutsideImport is an import of a module from beyond the repository.
type OutsideImport struct {
	// Node is the importing file's.
	Node      string `json:"node"`
	Ecosystem string `json:"ecosystem"`
	Module    string `json:"module"`
	// Name is what is taken from the module, if the import says.
	Name string `json:"name,omitempty"`
	File string `json:"file"`
	Line int    `json:"line"`
}
