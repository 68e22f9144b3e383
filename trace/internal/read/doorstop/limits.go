package doorstop

import "github.com/tracemark/tracemark/trace/internal/limit"

// The limits on one file. Those of limit.YAML hold too.
const (
	maxItemSize     = limit.Parsed
	maxSettingsSize = limit.Config
)
