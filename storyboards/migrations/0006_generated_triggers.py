import pgtrigger.compiler
import pgtrigger.migrations
from django.db import migrations

TABLES = ["series", "season", "issue", "character", "place", "scene", "shot", "page", "panel", "cover"]


class Migration(migrations.Migration):
    """Replace the hand-written triggers with those that `Tracked` declares."""

    dependencies = [
        ("storyboards", "0005_backfill_rows"),
    ]

    operations = [
        migrations.RunSQL(
            [f"DROP TRIGGER track ON storyboards_{table}" for table in TABLES],
            [
                f"CREATE TRIGGER track BEFORE INSERT OR UPDATE ON storyboards_{table}"
                " FOR EACH ROW EXECUTE FUNCTION shotlock_track()"
                for table in TABLES
            ],
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="character",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="eba90c6695e99e9613d349187ab11b199259c6e8",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_e52d5",
                    table="storyboards_character",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="cover",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="21cb583c30f2c49ebd43e3e2edcca2819b8da9aa",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_d8151",
                    table="storyboards_cover",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="issue",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="c8af4aaa2e9011882cfd37274ba3a926537cfecf",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_a296e",
                    table="storyboards_issue",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="page",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="274570544d13f3a1ee631e0f1db91e199fee462d",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_d1d1c",
                    table="storyboards_page",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="panel",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="86d22ab5de0b015d17f86e30c3a0ec5dd1e79c68",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_8fff4",
                    table="storyboards_panel",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="place",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="bd1fe2469b3deffd455db63b1e6549c2e31a4a9a",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_b3084",
                    table="storyboards_place",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="scene",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="398b55f13348a26721da4632a5ee63b134d1f4f7",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_ab119",
                    table="storyboards_scene",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="season",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="5cb7edf9b0f3ce34ba8914d6e5660a2ebd681a03",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_b19c1",
                    table="storyboards_season",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="series",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="a7468b08b89faf27760955f70f1a89dbfd4bdff6",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_8d397",
                    table="storyboards_series",
                    when="BEFORE",
                ),
            ),
        ),
        pgtrigger.migrations.AddTrigger(
            model_name="shot",
            trigger=pgtrigger.compiler.Trigger(
                name="track",
                sql=pgtrigger.compiler.UpsertTriggerSql(
                    func="NEW.changed_in := pg_current_xact_id()::text::bigint; RETURN NEW;",
                    hash="ea2ffd727a09febd4dda767cea25dc6a1db7b6bf",
                    ignore_func_name="_pgtrigger_should_ignore",
                    operation="INSERT OR UPDATE",
                    pgid="pgtrigger_track_8da4c",
                    table="storyboards_shot",
                    when="BEFORE",
                ),
            ),
        ),
    ]
