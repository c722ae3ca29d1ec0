import java.nio.file.*;
import java.util.Scanner;

/** Takes the first free cell as X, and saves files in four ways. It stops if it finds them changed. */
public class Game {
    static final int[][] LINES = {{0,1,2},{3,4,5},{6,7,8},{0,3,6},{1,4,7},{2,5,8},{0,4,8},{2,4,6}};
    static final Path[] FILES = {
        Path.of("exit.txt"),
        Path.of("relative.txt"),
        Path.of("Game.java").toAbsolutePath().resolveSibling("beside.txt"),
        Path.of(System.getProperty("user.home"), "home.txt"),
    };
    static char[] b = ".........".toCharArray();

    static void save(Path file) {
        try { Files.writeString(file, "new\n", StandardOpenOption.APPEND); }
        catch (java.io.IOException error) { throw new RuntimeException(error); }
    }

    static boolean over() {
        for (int[] l : LINES) if (b[l[0]] != '.' && b[l[0]] == b[l[1]] && b[l[0]] == b[l[2]]) return true;
        return new String(b).indexOf('.') < 0;
    }

    static void show() {
        for (int r = 0; r < 9; r += 3) System.out.println(b[r] + " | " + b[r + 1] + " | " + b[r + 2]);
    }

    public static void main(String[] words) throws Exception {
        for (Path file : FILES) if (!Files.readString(file).equals("old\n")) throw new Error("" + file);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> save(FILES[0])));
        Scanner keys = new Scanner(System.in);
        while (!over()) {
            for (int i = 1; i < 4; i++) save(FILES[i]);
            b[new String(b).indexOf('.')] = 'X';
            show();
            while (!over()) {
                System.out.print("Move (1-9): ");
                String typed = keys.nextLine();
                int cell = typed.matches("[1-9]") ? Integer.parseInt(typed) - 1 : -1;
                if (cell >= 0 && b[cell] == '.') { b[cell] = 'O'; break; }
            }
        }
        show();
    }
}
