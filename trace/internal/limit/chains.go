package limit

// The limits of an end-to-end matrix.
const (
	// ChainRows bounds its paths in an export, and SiteChainRows on a site.
	ChainRows     = 200_000
	SiteChainRows = 20_000
	// ChainItems bounds the items on one path.
	ChainItems = 100
	// ChainText bounds the bytes of text in all its rows.
	ChainText = 256 << 20
)
