@I3
Feature: The registry is read as specified

  Scenario Outline: An entry counts when <case>
    Given "invoice-audit" is in another agent's directory
    And the registry reads {"hosts": [<entries>]}
    Then the host serves "invoice-audit"

    Examples:
      | case                 | entries                                                                                     |
      | enabled is absent    | {"id": "a", "dir": "$OTHER"}                                                                |
      | enabled is null      | {"id": "a", "dir": "$OTHER", "enabled": null}                                               |
      | it is padded         | {"id": " a ", "dir": " $OTHER ", "enabled": true}                                           |
      | junk comes before it | "a", null, [], {"id": "b"}, {"dir": "$GONE"}, {"id": "a", "dir": "$OTHER", "enabled": true} |

  Scenario Outline: An entry does not count when <case>
    Given "invoice-audit" is in another agent's directory
    And the host serves "invoice-audit"
    When the registry reads <document>
    And the host restarts
    Then the host no longer serves "invoice-audit"

    Examples:
      | case                       | document                                                                 |
      | enabled is 0               | {"hosts": [{"id": "a", "dir": "$OTHER", "enabled": 0}]}                  |
      | enabled is an empty string | {"hosts": [{"id": "a", "dir": "$OTHER", "enabled": ""}]}                 |
      | it has no id               | {"hosts": [{"dir": "$OTHER"}, {"id": " ", "dir": "$OTHER"}]}             |
      | its id came before         | {"hosts": [{"id": "a", "dir": "$EMPTY"}, {"id": " a", "dir": "$OTHER"}]} |
      | the document is a list     | [{"id": "a", "dir": "$OTHER"}]                                           |
      | hosts is no list           | {"hosts": {"a": {"id": "a", "dir": "$OTHER"}}}                           |
