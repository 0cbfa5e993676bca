@R5
Feature: Any opt-out hides a directory

  Scenario Outline: The entry that is off comes <position>
    Given "invoice-audit" is in another agent's directory
    And the host serves "invoice-audit"
    When the registry reads {"hosts": [{"id": "a", "dir": "$OTHER", "enabled": <a>}, {"id": "b", "dir": "$OTHER", "enabled": <b>}]}
    And the host restarts
    Then the host no longer serves "invoice-audit"

    Examples:
      | position | a     | b     |
      | first    | false | true  |
      | last     | true  | false |
