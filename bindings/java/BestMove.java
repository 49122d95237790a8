// Tabiya from Java through JNA, with no native glue.
// Usage: java -cp jna.jar -Djna.library.path=PREFIX/lib BestMove.java [FEN]

import com.sun.jna.Callback;
import com.sun.jna.IntegerType;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import com.sun.jna.Structure;
import com.sun.jna.ptr.PointerByReference;
import java.lang.ref.Reference;
import java.util.Map;

public class BestMove {
  // A struct may end early, as its size tells the library which fields it has.
  @Structure.FieldOrder({"size", "flags", "depth"})
  public static class Limits extends Structure {
    public int size, flags, depth;
  }

  @Structure.FieldOrder({"size", "isFinal", "searchId", "status", "bestMove"})
  public static class Summary extends Structure {
    public int size, isFinal;
    public long searchId;
    public int status, bestMove;
  }

  public static class SizeT extends IntegerType {
    public SizeT() { this(0); }
    public SizeT(long value) { super(Native.SIZE_T_SIZE, value, true); }
  }

  public interface ReportCallback extends Callback {
    void invoke(Pointer userData, Pointer report);
  }

  public interface Tabiya extends Library {
    int NO_MOVE = 0, NOTATION_SAN = 1, MOVE_TEXT_CAPACITY = 24;

    String tabiya_last_error();
    int tabiya_game_new(PointerByReference game);
    int tabiya_game_set_fen(Pointer game, String fen, int flags);
    int tabiya_game_format_move(Pointer game, int move, int notation, byte[] text, SizeT capacity, Pointer length);
    void tabiya_game_free(Pointer game);
    int tabiya_engine_new(PointerByReference engine);
    int tabiya_engine_search(Pointer engine, Pointer game, Limits limits, ReportCallback callback,
                             Pointer userData, PointerByReference result);
    void tabiya_engine_free(Pointer engine);
    int tabiya_report_summary(Pointer report, Summary summary);
    void tabiya_report_free(Pointer report);
  }

  static final Tabiya C = Native.load("tabiya", Tabiya.class, Map.of(Library.OPTION_STRING_ENCODING, "UTF-8"));

  static void check(int status) {
    if (status != 0) throw new IllegalStateException(C.tabiya_last_error());
  }

  static String bestMove(Pointer game, Pointer report) {
    Summary summary = new Summary();
    summary.size = summary.size();
    check(C.tabiya_report_summary(report, summary));
    if (summary.bestMove == Tabiya.NO_MOVE) return "none";
    byte[] text = new byte[Tabiya.MOVE_TEXT_CAPACITY];
    check(C.tabiya_game_format_move(game, summary.bestMove, Tabiya.NOTATION_SAN, text, new SizeT(text.length), null));
    return Native.toString(text, "UTF-8");
  }

  public static void main(String[] arguments) {
    PointerByReference game = new PointerByReference(), engine = new PointerByReference();
    PointerByReference result = new PointerByReference();
    try {
      check(C.tabiya_game_new(game));
      if (arguments.length > 0) check(C.tabiya_game_set_fen(game.getValue(), arguments[0], 0));
      check(C.tabiya_engine_new(engine));
      Limits limits = new Limits();
      limits.size = limits.size();
      limits.depth = 8;
      ReportCallback progress = (userData, report) -> System.out.println("So far: " + bestMove(game.getValue(), report));
      check(C.tabiya_engine_search(engine.getValue(), game.getValue(), limits, progress, null, result));
      Reference.reachabilityFence(progress);
      System.out.println("Best move: " + bestMove(game.getValue(), result.getValue()));
    } finally {
      C.tabiya_report_free(result.getValue());
      C.tabiya_engine_free(engine.getValue());
      C.tabiya_game_free(game.getValue());
    }
  }
}
