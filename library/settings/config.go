package settings

// readConfig reads config.json.
func (s *Settings) readConfig() Layer { return Layer{} }
