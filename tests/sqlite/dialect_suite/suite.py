"""The parts of SQLAlchemy's dialect suite that exercise transactions and the driver's cursors."""

from sqlalchemy.testing.suite import (  # noqa: F401
    AutocommitIsolationTest,
    ExceptionTest,
    HasTableTest,
    InsertBehaviorTest,
    IsolationLevelTest,
    LastrowidTest,
    PingTest,
    ReturningGuardsTest,
    ReturningTest,
    RowCountTest,
    SimpleUpdateDeleteTest,
)
