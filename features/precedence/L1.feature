@L1
Feature: User-level skills need no flag

  Scenario Outline: A skill in <directory> is found
    Given "invoice-audit" is in "<directory>"
    Then the host serves "invoice-audit"

    Examples:
      | directory              |
      | ~/.dsh/skills          |
      | ~/.config/agent/skills |
      | ~/.agents/skills       |

  Scenario Outline: <variable> moves its directory
    Given <variable> is "~/elsewhere"
    And "invoice-audit" is in "~/elsewhere/<below>"
    Then the host serves "invoice-audit"

    Examples:
      | variable        | below        |
      | DSH_HOME        | skills       |
      | XDG_CONFIG_HOME | agent/skills |
      | DSH_AGENTS_HOME | skills       |

  Scenario Outline: An XDG_CONFIG_HOME that is <kind> counts as unset
    Given XDG_CONFIG_HOME is "<value>"
    And "invoice-audit" is in "~/.config/agent/skills"
    Then the host serves "invoice-audit"

    Examples:
      | kind     | value  |
      | blank    |        |
      | relative | config |
