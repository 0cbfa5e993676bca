package engine

// Action is something that the manager does.
type Action string

// The manager's actions. Enable and disable are short for an update of ModelInvocable.
const (
	ActionList     Action = "list"
	ActionRoots    Action = "roots"
	ActionInspect  Action = "inspect"
	ActionCreate   Action = "create"
	ActionUpdate   Action = "update"
	ActionEnable   Action = "enable"
	ActionDisable  Action = "disable"
	ActionDelete   Action = "delete"
	ActionValidate Action = "validate"
)

// ManageRequest is one call of the manager. A nil field is left as it is.
type ManageRequest struct {
	Action         Action  `json:"action"`
	Name           string  `json:"name,omitempty"`
	Description    *string `json:"description,omitempty"`
	WhenToUse      *string `json:"when_to_use,omitempty"`
	Content        *string `json:"content,omitempty"`
	Scope          string  `json:"scope,omitempty"`
	ModelInvocable *bool   `json:"model_invocable,omitempty"`
	UserInvocable  *bool   `json:"user_invocable,omitempty"`
	Confirm        bool    `json:"confirm,omitempty"`

	// Preview is how many characters of a body inspect shows: 0 is the default and a negative number is all.
	Preview int `json:"-"`
	// Only makes validate look at these directories and no others.
	Only []string `json:"-"`
	// Dir is the working directory. Empty is that of the settings.
	Dir string `json:"-"`
}

// ManageResult holds the part that belongs to its action.
type ManageResult struct {
	Action   Action    `json:"action"`
	Skills   []Entry   `json:"skills,omitempty"`
	Roots    []Root    `json:"roots,omitempty"`
	Details  []Detail  `json:"details,omitempty"`
	Problems []Problem `json:"problems,omitempty"`
	// Message says what was done.
	Message string `json:"message,omitempty"`
	Path    string `json:"path,omitempty"`
	Trash   string `json:"trash,omitempty"`
}

// State says whether a skill file can reach the model.
type State string

// The states of a skill file.
const (
	StateServed   State = "served"
	StateDisabled State = "disabled"
	StateShadowed State = "shadowed"
	StateOffered  State = "offered" // by a catalogue
)

// Entry is one skill file, without its body.
type Entry struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Path        string `json:"path"`
	Level       Level  `json:"level"`
	ID          string `json:"id"`
	Rank        int    `json:"rank,omitempty"`
	// Source is the root that holds the file.
	Source string `json:"source,omitempty"`
	// Format is "bundle" or "flat".
	Format         string  `json:"format,omitempty"`
	Origin         string  `json:"origin,omitempty"`
	ModelInvocable bool    `json:"model_invocable"`
	UserInvocable  bool    `json:"user_invocable"`
	State          State   `json:"state"`
	ShadowedBy     *Winner `json:"shadowed_by,omitempty"`
}

// Winner is the copy that took a name.
type Winner struct {
	Level Level  `json:"level"`
	Path  string `json:"path"`
}

// Detail is an inspected skill file.
type Detail struct {
	Entry
	Frontmatter string `json:"frontmatter"`
	Preview     string `json:"preview"`
	Truncated   bool   `json:"truncated"`
}

// Root is a directory in which skills are looked for.
type Root struct {
	Rank     int    `json:"rank"`
	Level    Level  `json:"level"`
	Dir      string `json:"dir"`
	Exists   bool   `json:"exists"`
	ReadOnly bool   `json:"read_only"`
	// Note says why a directory that exists is not read.
	Note string `json:"note,omitempty"`
}

// Severity grades a problem. Only an error fails validate or doctor.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
	SeverityNote    Severity = "note"
)

// Problem is a finding of validate or doctor.
type Problem struct {
	Severity Severity `json:"severity"`
	Path     string   `json:"path"`
	Message  string   `json:"message"`
	Remedy   string   `json:"remedy,omitempty"`
	// Fixed is set when doctor mended it; Remedy then says how.
	Fixed bool `json:"fixed,omitempty"`
}
