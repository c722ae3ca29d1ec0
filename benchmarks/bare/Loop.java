import java.io.ByteArrayInputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Paths;

/** Plays the games whose keys are in a file, one on each line, each with a new class loader. */
public class Loop {
    public static void main(String[] arguments) throws Exception {
        URL[] classes = {Paths.get(arguments[0]).toUri().toURL()};
        for (String keys : Files.readAllLines(Paths.get(arguments[2]))) {
            System.setIn(new ByteArrayInputStream(keys.replace(' ', '\n').getBytes()));
            try (URLClassLoader loader = new URLClassLoader(classes, null)) {
                Class<?> program = loader.loadClass(arguments[1]);
                program.getMethod("main", String[].class).invoke(null, (Object) new String[0]);
            }
            System.err.print(".");
        }
    }
}
