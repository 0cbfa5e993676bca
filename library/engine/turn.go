package engine

// Level says where a skill comes from.
type Level string

// The levels, in order of precedence. LevelCatalog is a search result that is not on disk.
const (
	LevelExplicit   Level = "explicit"
	LevelProject    Level = "project"
	LevelConfigured Level = "configured"
	LevelUser       Level = "user"
	LevelShared     Level = "shared"
	LevelOtherHosts Level = "other hosts"
	LevelSystem     Level = "system"
	LevelCatalog    Level = "catalogue"
)

// TurnRequest is one prompt.
type TurnRequest struct {
	Prompt string
	// FromModel marks a tool query. A model can neither run /skills nor invoke a skill that is hidden from it.
	FromModel bool
	// Session groups the turns in which a dependency's body is sent once. Empty remembers nothing.
	Session string
	// Dir is the working directory of the turn. Empty is that of the settings.
	Dir string
}

// Turn is the answer to one prompt.
type Turn struct {
	// Skills are served in this order, each after its dependencies.
	Skills []Skill
	// Notices are for the model, such as the chain of a dependency cycle.
	Notices []string
	// Reply is for the user. When it is set, nothing reaches the model.
	Reply string
	// Warnings are for stderr.
	Warnings []string
}

// Skill is a skill as it is served.
type Skill struct {
	Name string `json:"name"`
	// ID is local/<name> for a skill found on disk, else <source>/<catalogue id>.
	ID            string `json:"id"`
	Level         Level  `json:"level"`
	Dir           string `json:"dir"`
	Path          string `json:"path"`
	Description   string `json:"description"`
	Body          string `json:"body"`
	Origin        string `json:"origin,omitempty"`
	UserInvocable bool   `json:"user_invocable"`
	// Dependency is set when the skill is served only because another requires it.
	Dependency bool `json:"dependency,omitempty"`
	// AlreadySent is set on a dependency whose body this session has had. It is then given by name and path.
	AlreadySent bool `json:"-"`
}
